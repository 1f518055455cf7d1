/** Interfaces that a script implements to be notified of changed assets and of edits. */
@NullMarked
package dev.molt.hook;

import org.jspecify.annotations.NullMarked;
