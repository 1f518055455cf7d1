/** Internal. Carries state from old classes to new as a graph, so that identity and cycles hold. */
@NullMarked
package dev.molt.internal.reload.carry;

import org.jspecify.annotations.NullMarked;
