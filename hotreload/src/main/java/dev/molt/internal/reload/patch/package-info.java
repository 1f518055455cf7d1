/**
 * Internal. Gives loaded classes new code and new members. Begin at {@link PatchPlanner}. {@link Obstacles} says what
 * needs a swap, {@link Linker} builds the bytes, and {@link Patch} installs them. {@link MemberLink} is the rule for
 * how code reaches a member.
 */
@NullMarked
package dev.molt.internal.reload.patch;

import org.jspecify.annotations.NullMarked;
