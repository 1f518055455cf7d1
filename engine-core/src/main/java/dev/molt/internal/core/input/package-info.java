/** Internal. The keyboard, mouse and gamepads as scripts see them, and their recording. Begin at {@code LiveInput}. */
@NullMarked
package dev.molt.internal.core.input;

import org.jspecify.annotations.NullMarked;
