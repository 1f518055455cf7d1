/** Internal. A project's folder and its settings. */
@NullMarked
package dev.molt.internal.project;

import org.jspecify.annotations.NullMarked;
