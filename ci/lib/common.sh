# shellcheck shell=bash
# Shared by the scripts in ci/ and bench/.

# shellcheck disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# The major version of the LLVM that is linked.
linked=$(cat "$root/cmake/LinkedRelease.txt")
cache=${MISCOUNT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/miscount}

say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 2
}

# Prints the name of each target, one a line.
target_names() { sed -n 's/^MISCOUNT_TARGET(.*"\(.*\)".*/\1/p' "$root/cases/Targets.def"; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

update_package_lists() {
  # One unreachable third-party repository must not stop the set-up.
  [ -n "${lists_updated:-}" ] || as_root apt-get update -qq || true
  lists_updated=1
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=()
  command -v dpkg-query >/dev/null || die "set-up needs Debian 12; elsewhere, install: $*"
  for package; do
    [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing: ${missing[*]}"
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Downloads Debian's source package into the current folder, which should be empty. Needs no
# root and leaves apt's own lists alone.
download_source() {
  local file apt
  mkdir -p parts lists/partial archives
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [ -f "$file" ] || continue
    sed -E 's/^Types:.*/Types: deb-src/; /^deb-src /d; s/^deb /deb-src /' "$file" \
      >"parts/${file##*/}"
  done
  apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/parts"
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/archives")
  # Repositories without sources fail here, and do not matter.
  "${apt[@]}" update >/dev/null 2>&1 || true
  "${apt[@]}" source --download-only "$@" >log 2>&1 || die "$(cat log)"
}

# Installs the build's needs, then builds the named targets in build/.
build() {
  need_packages ca-certificates cmake ninja-build ccache xz-utils {clang,lld}-"$linked" \
    llvm-"$linked"-{dev,tools} "libclang-rt-$linked-dev" libcli11-dev libgtest-dev \
    libtomlplusplus-dev coinor-libclp-dev libunicorn-dev libjemalloc-dev zlib1g-dev libzstd-dev
  cmake -S "$root" -B "$root/build" -G Ninja --log-level=NOTICE
  cmake --build "$root/build" --target "$@"
}
