"""Delivery to browsers. Knows no poker."""
