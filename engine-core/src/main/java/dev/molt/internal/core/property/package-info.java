/** Internal. One description of a class's fields, and their values as JSON. Begin at {@code Layout}. */
@NullMarked
package dev.molt.internal.core.property;

import org.jspecify.annotations.NullMarked;
