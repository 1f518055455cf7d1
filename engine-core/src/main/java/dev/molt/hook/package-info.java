/** Interfaces that a script implements to hear of more than {@link dev.molt.Component}'s hooks. */
@NullMarked
package dev.molt.hook;

import org.jspecify.annotations.NullMarked;
