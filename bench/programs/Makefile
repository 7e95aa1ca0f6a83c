# The same as CMakeLists.txt, for the programs that are built with Make.
include settings.mk
VPATH = $(dir $(SOURCES))

program: $(notdir $(SOURCES:.c=.o))
	$(CC) $(FLAGS) $(LINK_FLAGS) $^ -lm -o $@

%.o: %.c settings.mk
	$(CC) $(FLAGS) -c $< -o $@
