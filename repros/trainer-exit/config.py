"""A one-layer classifier, with both a training and a test data source."""

import numpy  # noqa: F401 - if Paddle loads it later, an unrelated SIGFPE comes first

from paddle.trainer_config_helpers import (
    SoftmaxActivation,
    classification_cost,
    data_layer,
    define_py_data_sources2,
    fc_layer,
    outputs,
    settings,
)

control = get_config_arg("control", bool, False)  # noqa: F821 - paddle_trainer supplies it

# The trigger: --job=test makes a provider for train_list too, and never starts it.
train_list = None if control else "samples.list"
define_py_data_sources2(train_list, test_list="samples.list", module="provider", obj="samples")
settings(batch_size=2, learning_rate=0.1)

prediction = fc_layer(input=data_layer("x", size=2), size=2, act=SoftmaxActivation())
outputs(classification_cost(input=prediction, label=data_layer("label", size=2)))
