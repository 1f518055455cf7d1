/**
 * Internal. Says, as data, what an edit means for classes, members and fields. It reads class files alone, and knows no
 * engine type. Begin at {@link ProgramDiff}. {@link FieldFate} is the rule for a field's value, in a patch and a swap
 * alike.
 */
@NullMarked
package dev.molt.internal.reload.diff;

import org.jspecify.annotations.NullMarked;
