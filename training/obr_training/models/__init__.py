"""The networks. Each maps a batch of inputs, as the nodes make them, to logits."""
