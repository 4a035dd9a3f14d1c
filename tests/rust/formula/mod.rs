mod accuracy;
mod language;
mod noise;
mod random;
