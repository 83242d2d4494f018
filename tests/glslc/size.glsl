layout(local_size_x = SIDE) in;
