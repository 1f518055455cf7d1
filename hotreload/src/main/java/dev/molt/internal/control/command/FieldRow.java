package dev.molt.internal.control.command;

/**
 * One line of a component's private fields, as text alone.
 *
 * @param path names the value for folding, such as {@code Hero.path[2]}
 * @param depth 0 for a field of the component, 1 for a part of that, and so on
 * @param hasParts whether it can be unfolded
 */
public record FieldRow(String path, int depth, String name, String value, boolean hasParts) {}
