// Line drawings on a 24 by 24 grid.
export const CLIP = "m20 11-8 8a5 5 0 0 1-7-7l8-8a3.3 3.3 0 0 1 4.7 4.7l-8 8a1.7 1.7 0 0 1-2.4-2.4l7-7";
export const CLOSE = "M6 6l12 12M18 6 6 18";
export const RESTART = "M4 5v5h5M5 15a7.5 7.5 0 1 0-.5-5";
export const ARROW = "M12 19V5m-6 6 6-6 6 6";
export const STOP = "M8 8h8v8H8zm2 0v8m2 0V8m2 0v8";
export const TICK = "m5 13 4 4L19 7";
export const WARNING = "M12 8v4.5m0 3.5v.01M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0";
