// Put before every shader. World space is east, north and up, with the eye at its origin.

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 fragment;
#endif
