package dev.molt.internal.reload.patch;

/** An edit that a patch cannot make. The message names the edit, as in "the supertypes of Door were changed". */
final class NeedsSwap extends Exception {
    private static final long serialVersionUID = 1;

    /** The file that must get a new loader. It need not be the edited one. */
    final String path;

    NeedsSwap(String path, String edit) {
        super(edit, null, false, false);
        this.path = path;
    }
}
