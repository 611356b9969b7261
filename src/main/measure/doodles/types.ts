export interface Classifier {
  category: string;
}

export interface References {
  category: string;
}

export interface ChosenDoodle {
  category: string;
}
