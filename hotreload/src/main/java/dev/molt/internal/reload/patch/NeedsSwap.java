package dev.molt.internal.reload.patch;

/** An edit that a patch cannot make. The message names the edit, as in "the field 'hp' was added". */
final class NeedsSwap extends Exception {
    private static final long serialVersionUID = 1;

    NeedsSwap(String edit) {
        super(edit, null, false, false);
    }
}
