image: closet.pgm
mode: scale
resolution: &side 1
origin: [0, 0, 0.1]
negate: false
occupied_thresh: 0.65
free_thresh: 0.196
other: {a: *side}
