title: DataLoader yields nothing when a batch holds only Python lists
source: https://github.com/PaddlePaddle/Paddle/issues/41883
bug:
  - {assertion: "len(batches) == 3"}
control: repro.py --control
