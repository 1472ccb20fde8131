"""What only exporters use, and more than one of them."""
