/** Internal. The keys and the mouse as scripts see them. Begin at {@code LiveInput}. */
@NullMarked
package dev.molt.internal.core.input;

import org.jspecify.annotations.NullMarked;
