// scripts/declarations writes this from mordant.h. Do not edit it.
export const statuses = {
  1: "invalid_argument",
  2: "index_out_of_range",
  3: "partial_triangle",
  4: "bad_stride",
  5: "bad_submeshes",
  6: "not_finite",
  7: "overflow",
  8: "too_large",
  9: "out_of_memory",
  14: "already_bound",
  15: "dead_surface",
  17: "wrong_state",
  18: "bad_data",
  19: "newer_data",
} as const;
