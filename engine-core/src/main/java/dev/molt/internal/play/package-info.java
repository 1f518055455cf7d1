/** Internal. Play, pause, step and stop, and the loop that drives them in real time. */
@NullMarked
package dev.molt.internal.play;

import org.jspecify.annotations.NullMarked;
