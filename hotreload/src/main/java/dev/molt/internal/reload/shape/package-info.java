/**
 * Internal. A class has a loaded shape, which is fixed at its first load, and a source shape, which follows its file.
 * {@link ClassTable} says where each member of the source is stored, and {@link Spares} adds the spare members that
 * patches need.
 */
@NullMarked
package dev.molt.internal.reload.shape;

import org.jspecify.annotations.NullMarked;
