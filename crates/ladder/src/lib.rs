//! Word lists, their index and all shortest word ladders.
