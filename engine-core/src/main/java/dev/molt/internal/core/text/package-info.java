/** Internal. Bytes to text. Begin at {@code Utf8}. */
@NullMarked
package dev.molt.internal.core.text;

import org.jspecify.annotations.NullMarked;
