/** Saved games, from {@link dev.molt.World#storage}. */
@NullMarked
package dev.molt.storage;

import org.jspecify.annotations.NullMarked;
