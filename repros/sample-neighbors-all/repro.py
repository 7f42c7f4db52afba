"""sample_neighbors should return all neighbours for a sample_size of -1, which is its default.

It takes -1 for the length of a vector, and aborts. Found by a scan.
"""

import paddle
import sys

# Node 0 has the neighbours 1 and 2, and each of those has node 0.
row, colptr = paddle.to_tensor([1, 2, 0, 0]), paddle.to_tensor([0, 2, 3, 4])
nodes = paddle.to_tensor([0, 1])
size = 2 if "--control" in sys.argv else -1
neighbors, counts = paddle.geometric.sample_neighbors(row, colptr, nodes, sample_size=size)
assert counts.tolist() == [2, 1], counts
assert sorted(neighbors.tolist()) == [0, 1, 2], neighbors
