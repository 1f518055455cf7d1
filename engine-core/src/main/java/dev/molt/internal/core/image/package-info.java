/** Internal. Turns an image file into the pixels that a viewer shows. Begin at {@code ImageDecoder}. */
@NullMarked
package dev.molt.internal.core.image;

import org.jspecify.annotations.NullMarked;
