/** Internal. Reads JSON as people type it, and writes it in one stable form. Begin at {@code Json}. */
@NullMarked
package dev.molt.internal.core.json;

import org.jspecify.annotations.NullMarked;
