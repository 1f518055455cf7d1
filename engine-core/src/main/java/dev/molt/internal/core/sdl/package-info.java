/**
 * Internal. The GPU window and the gamepads, through SDL. Hosts, tests and screenshots never load it. Begin at
 * {@code SdlEntry}.
 */
@NullMarked
package dev.molt.internal.core.sdl;

import org.jspecify.annotations.NullMarked;
