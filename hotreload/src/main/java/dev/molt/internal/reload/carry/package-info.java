/**
 * Internal. Carries state from old classes to new as a graph, so that identity and cycles hold. Begin at {@link Carry};
 * {@link MigrationChooser} chooses what happens to the objects of each class.
 */
@NullMarked
package dev.molt.internal.reload.carry;

import org.jspecify.annotations.NullMarked;
