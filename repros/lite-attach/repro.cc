// Create a predictor for a model whose operators are newer than the library.
// make_model.py writes the models.
#include <string>

#include "paddle_api.h"

using namespace paddle::lite_api;

int main(int argc, char** argv) {
  bool control = argc > 1 && std::string(argv[1]) == "--control";
  CxxConfig config;
  config.set_model_dir(control ? "control" : "model");
  config.set_valid_places({Place{TARGET(kARM), PRECISION(kFloat)}});
  auto predictor = CreatePaddlePredictor(config);
  return predictor->GetInputNames().size() == 3 ? 0 : 1;
}
