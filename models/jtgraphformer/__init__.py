"""JT-GraphFormer (Zheng et al., AAAI 2024): action recognition on joint trajectory graphs."""
