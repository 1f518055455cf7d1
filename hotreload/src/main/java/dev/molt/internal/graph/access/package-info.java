/**
 * Internal. Reads and writes the fields of any object, the JDK's included. It is the only package that uses the JDK's
 * internals. Begin at {@link OpenField}.
 */
@NullMarked
package dev.molt.internal.graph.access;

import org.jspecify.annotations.NullMarked;
