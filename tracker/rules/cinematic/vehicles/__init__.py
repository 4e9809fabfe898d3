"""Small and large craft: their sheets, damage, crews, driving and chases."""
