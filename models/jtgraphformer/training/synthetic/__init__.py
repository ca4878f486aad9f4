"""Motion that the captured sets lack, made from key frames with random proportions and timing."""
