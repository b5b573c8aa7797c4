"""From a torch module to a TFLite file that is known to be as good."""
