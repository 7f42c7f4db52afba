#include "standin.h"

namespace standin {

void Operator::Attach(int scope) { scope_ = scope; }

void Program::Build(const std::string& type) {
  Operator* found = type == "relu" ? &relu_ : nullptr;
  found->Attach(1);
}

}  // namespace standin
