/** Internal. What Molt does through SDL. Hosts, tests and screenshots never load it. Begin at {@code SdlInput}. */
@NullMarked
package dev.molt.internal.core.sdl;

import org.jspecify.annotations.NullMarked;
