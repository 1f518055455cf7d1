package trial;

import dev.molt.*;

/** Keeps the digest of each frame's work, and the versions of the code that ran in a batch of frames. */
public class Sim extends Component {
    private Work work;
    private int frame;
    String digests = "";
    String marks = "";

    @Override public void start() { work = new Work(); }

    @Override public void update(float dt) {
        if (frame % 20 == 0) digests = "";
        digests += work.step(++frame).hashCode() + " ";
        if (frame % 20 == 0) marks = Marks.take();
    }
}
