/**
 * Internal. The way of one save, from a changed file to live code. Begin at {@link ReloadPipeline}; each step has a
 * package below this one.
 */
@NullMarked
package dev.molt.internal.reload;

import org.jspecify.annotations.NullMarked;
