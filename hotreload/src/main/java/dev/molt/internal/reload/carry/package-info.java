/**
 * Internal. Copies live objects from the old classes to the new ones in a swap, keeping shared references and cycles
 * intact. Begin at {@link Carry}; {@link MigrationChooser} chooses what happens to the objects of each class.
 */
@NullMarked
package dev.molt.internal.reload.carry;

import org.jspecify.annotations.NullMarked;
