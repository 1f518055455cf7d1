/** Internal. Saved games. Begin at {@code LiveStorage}. */
@NullMarked
package dev.molt.internal.core.storage;

import org.jspecify.annotations.NullMarked;
