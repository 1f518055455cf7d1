/**
 * Interfaces that a script implements to be notified of changed assets and of edits, to choose its drawing depth, or to
 * keep an index of actors.
 */
@NullMarked
package dev.molt.hook;

import org.jspecify.annotations.NullMarked;
