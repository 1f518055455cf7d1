/**
 * Internal. Decides what is recompiled, what is held back, and what reloads together. Begin at {@link Build}, which
 * {@link Plan} splits into each {@link Change}. {@link Program} is the set of compiled files that a change applies to.
 */
@NullMarked
package dev.molt.internal.reload.plan;

import org.jspecify.annotations.NullMarked;
