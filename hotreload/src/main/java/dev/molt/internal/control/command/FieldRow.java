package dev.molt.internal.control.command;

/**
 * One row in the editor's tree of a component's private fields. It holds only text, and no script object.
 *
 * @param path identifies the row, so that the editor can remember whether it is expanded. An example is
 *     {@code Hero.path[2]}
 * @param depth 0 for a field of the component, 1 for a field or item inside that field's value, and so on
 * @param hasParts whether the value has fields or items, so that the row can be expanded
 */
public record FieldRow(String path, int depth, String name, String value, boolean hasParts) {}
