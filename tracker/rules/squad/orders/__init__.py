"""Secret orders: giving them, hiding them, drawing them and resolving them together."""
