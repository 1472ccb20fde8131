"""What the exporters for learning management systems share."""
