/**
 * Internal. Actors, their components, and the calls into them. Begin at {@code Slot}, then {@code Lifecycle}.
 * {@code Pool} runs the updates, and {@code Faults} suspends a component that throws.
 */
@NullMarked
package dev.molt.internal.core.actor;

import org.jspecify.annotations.NullMarked;
