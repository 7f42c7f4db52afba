// A stand-in for a Paddle-Lite armv8 library, which no registry has. It holds none of Paddle-Lite's
// code, and only tests the aarch64-lite lane itself: cross-compiling, QEMU and guest backtraces.
#pragma once

#include <string>

namespace standin {

class Operator {
 public:
  void Attach(int scope);

 private:
  int scope_ = 0;
};

class Program {
 public:
  // Knows only "relu". Any other type segfaults in Operator::Attach, on a null operator.
  void Build(const std::string& type);

 private:
  Operator relu_;
};

}  // namespace standin
