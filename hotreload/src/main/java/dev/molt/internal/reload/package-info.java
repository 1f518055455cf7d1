/** Internal. The way of one save, from a changed file to live code. */
@NullMarked
package dev.molt.internal.reload;

import org.jspecify.annotations.NullMarked;
