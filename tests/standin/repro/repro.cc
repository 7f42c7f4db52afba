#include "standin.h"

int main(int, char** argv) { standin::Program().Build(argv[1]); }
