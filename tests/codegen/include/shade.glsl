float shade() { return SHADE; }
