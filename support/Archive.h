// Packs plain data into bytes, to compare it or hand it to another process of
// the same build. A struct takes part by listing its members in `fields`.
#pragma once

#include "support/Support.h"
#include <cstring>

namespace miscount {

template <bool IsReading> class Archive {
public:
  std::string Written;
  StringRef Unread;

  template <typename... Ts> void operator()(Ts &...Values) {
    (transfer(Values), ...);
  }

private:
  void bytes(void *Data, size_t Size) {
    if constexpr (IsReading) {
      std::memcpy(Data, Unread.data(), std::min(Size, Unread.size()));
      Unread = Unread.substr(Size);
    } else {
      Written.append(static_cast<const char *>(Data), Size);
    }
  }

  template <typename Sequence> void length(Sequence &Items) {
    size_t Size = Items.size();
    transfer(Size);
    if constexpr (IsReading)
      Items.resize(Size);
  }

  void transfer(std::string &Text) {
    length(Text);
    bytes(Text.data(), Text.size());
  }

  template <typename T> void transfer(std::vector<T> &Items) {
    length(Items);
    for (T &Item : Items)
      transfer(Item);
  }

  template <typename T> void transfer(T &Value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>)
      bytes(&Value, sizeof(Value));
    else
      Value.fields(*this);
  }
};

template <typename T> std::string pack(const T &Value) {
  Archive<false> Writer;
  // Writing changes nothing, but shares `fields` with reading.
  Writer(const_cast<T &>(Value));
  return std::move(Writer.Written);
}

template <typename T> T unpack(StringRef Bytes) {
  T Value;
  Archive<true>{{}, Bytes}(Value);
  return Value;
}

} // namespace miscount
