package dev.molt.sample;

import com.badlogic.gdx.Gdx;

/** What the host hands its scripts. A rewind leaves it alone, so the best score stays. */
public final class TitleBar {
    static final String NAME = "Rocks";

    private int best;

    public void noteScore(int score) {
        if (score > best) {
            best = score;
            Gdx.graphics.setTitle(NAME + ": best score " + best);
        }
    }
}
